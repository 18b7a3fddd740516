<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Trials;

use ManualLogEntry;
use MediaWiki\Context\IContextSource;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Status\Status;
use UserBlockedError;
use Wikimedia\Rdbms\ReadOnlyMode;

/** Starts and stops trials, and logs both. */
class AdminForms {

	/** Planned readers, with the difference in 100 that four trials in five would find if 20 in 100 follow a list. */
	private const SIZES = [ 300 => 20, 1200 => 10, 4800 => 5 ];
	private const MAX_CHARACTERS = 200;

	public function __construct(
		private readonly IContextSource $context,
		private readonly TrialStore $trials,
		private readonly ReadOnlyMode $readOnly
	) {
	}

	/** @param Kind[] $kinds Those that can be started */
	public function start( array $kinds ): HTMLForm {
		$sizes = [];
		foreach ( self::SIZES as $readers => $difference ) {
			$label = $this->context->msg( 'footpath-trials-size' )->numParams( $readers, $difference );
			$sizes[$label->escaped()] = (string)$readers;
		}
		$names = array_column( $kinds, 'value' );
		$labels = array_map( static fn ( string $name ) => "footpath-trials-choose-$name", $names );
		return $this->form( 'start', [
			'kind' => [
				'type' => 'radio',
				'label-message' => 'footpath-trials-kind',
				'options-messages' => array_combine( $labels, $names ),
				'default' => $names[0],
			],
			'size' => [
				'type' => 'radio',
				'label-message' => 'footpath-trials-sizes',
				'help-message' => 'footpath-trials-sizes-help',
				'options' => $sizes,
				'default' => '1200',
			],
			'statements' => [
				'type' => 'textarea',
				'rows' => 3,
				'label-message' => 'footpath-trials-statements',
				'help-message' => [ 'footpath-trials-statements-help', Trial::MAX_STATEMENTS ],
			],
		] )->setSubmitCallback( $this->begin( ... ) );
	}

	public function stop( Trial $trial ): HTMLForm {
		return $this->form( 'stop', [] )
			->setFormIdentifier( "stop-$trial->id" )
			->setSubmitDestructive()
			->addPreHtml( $this->context->msg( 'footpath-trials-stop-help' )->parseAsBlock() )
			->setSubmitCallback( function () use ( $trial ): bool {
				$this->checkMayAct();
				if ( $this->trials->stop( $trial ) ) {
					$this->log( 'stoptrial', $trial->id );
				}
				return true;
			} );
	}

	private function form( string $name, array $fields ): HTMLForm {
		return HTMLForm::factory( 'codex', $fields, $this->context )
			->setFormIdentifier( $name )
			->setSubmitTextMsg( "footpath-trials-$name" );
	}

	private function begin( array $fields ): Status {
		$this->checkMayAct();
		$statements = array_values( array_diff( array_map( 'trim', explode( "\n", $fields['statements'] ) ), [ '' ] ) );
		$longest = max( [ 0, ...array_map( 'mb_strlen', $statements ) ] );
		if ( count( $statements ) > Trial::MAX_STATEMENTS || $longest > self::MAX_CHARACTERS ) {
			return Status::newFatal( 'footpath-trials-too-long', Trial::MAX_STATEMENTS, self::MAX_CHARACTERS );
		}
		$id = $this->trials->start( Kind::from( $fields['kind'] ), (int)$fields['size'], $statements );
		if ( !$id ) {
			return Status::newFatal( 'footpath-trials-taken' );
		}
		$this->log( 'starttrial', $id );
		return Status::newGood();
	}

	private function checkMayAct(): void {
		if ( $this->readOnly->isReadOnly() ) {
			throw new ReadOnlyError();
		}
		$block = $this->context->getAuthority()->getBlock();
		if ( $block?->isSitewide() ) {
			throw new UserBlockedError( $block );
		}
	}

	private function log( string $action, int $trialId ): void {
		$entry = new ManualLogEntry( 'footpath', $action );
		$entry->setPerformer( $this->context->getUser() );
		$entry->setTarget( SpecialPage::getTitleFor( 'Trials', (string)$trialId ) );
		$entry->setParameters( [ '4:number:trial' => $trialId ] );
		$entry->insert();
	}
}

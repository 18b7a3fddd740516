<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Api\ApiMain;
use MediaWiki\Api\ApiResult;
use MediaWiki\Extension\Footpath\Features;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\MediaWikiServices;
use MediaWiki\Registration\ExtensionRegistry;
use Wikimedia\Rdbms\ReadOnlyMode;

class ApiPull extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly Settings $settings,
		private readonly SiteDescriber $site,
		private readonly Outbox $outbox,
		private readonly ReadOnlyMode $readOnly
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		$time = time();
		$tenure = $this->tenure();
		$batch = $this->outbox->batch( $parameters['limit'] );
		// The events are the extension's own JSON. Walking through them would cost the API more than all the rest.
		$this->getResult()->addValue( $this->getModuleName(), 'events', $batch['events'], ApiResult::NO_VALIDATE );
		return [
			'site' => $this->site->describe(),
			'related' => $this->settings->related,
			'forYou' => $this->settings->forYou,
			'scores' => $this->settings->scores,
			'faq' => $this->settings->faq ? [
				'questions' => $this->settings->questionNamespace,
				'answers' => $this->settings->answerNamespace,
				'answerLinks' => $this->settings->answerLinks,
			] : null,
			'features' => Features::on( $this->getConfig() ),
			'readOnly' => $this->readOnly->isReadOnly(),
			'version' => ExtensionRegistry::getInstance()->getAllThings()['Footpath']['version'],
			'secretProof' => hash_hmac( 'sha256', 'footpath', $this->settings->secret ),
			'time' => $time,
			'sidecar' => $tenure->sidecar,
			'mark' => $tenure->checkpoint->mark,
			'service' => $parameters['probe']
				? MediaWikiServices::getInstance()->getService( 'Footpath.QueryService' )->answers()
				: null,
			'backlog' => $batch['backlog'],
			'overflow' => $batch['overflow'],
		];
	}

	protected function parameters(): array {
		return [ 'limit' => self::integer( 0, 1000, 100 ), 'probe' => self::integer( 0, 1, 0 ) ];
	}
}

<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\SpecialPage\Hook\SpecialPage_initListHook;

/** The FAQ's forms exist only while it is on. */
class SpecialPagesHandler implements SpecialPage_initListHook {

	public function __construct( private readonly Settings $settings ) {
	}

	/** @inheritDoc */
	// phpcs:ignore PSR1.Methods.CamelCapsMethodName.NotCamelCaps
	public function onSpecialPage_initList( &$list ): void {
		if ( !$this->settings->faq ) {
			return;
		}
		// Another extension's page of the same name keeps it.
		$list += [
			'Answer' => [
				'class' => SpecialAnswer::class,
				'services' => [
					'Footpath.Poster', 'Footpath.Settings', 'Footpath.Naming', 'Footpath.ContributionLookup',
					'Footpath.BodyLookup', 'RedirectLookup',
				],
			],
			'AskQuestion' => [
				'class' => SpecialAsk::class,
				'services' => [ 'Footpath.Poster', 'Footpath.Naming', 'Footpath.SimilarLookup' ],
			],
			'MarkAnswer' => [
				'class' => SpecialMarkAnswer::class,
				'services' => [ 'Footpath.ContributionLookup', 'Footpath.MarkCommand' ],
			],
		];
	}
}
